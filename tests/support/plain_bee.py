"""The plain twin of the Bee: try every word on every puzzle."""


def points(word, size, rules):
    is_pangram = len(set(word)) == size
    if rules == "print":
        return 3 if is_pangram else 1
    return (1 if len(word) == 4 else len(word)) + 7 * is_pangram


def puzzles(words, size, rules):
    """Each valid puzzle's name, with its answers' points."""
    words = [(word, set(word)) for word in words if len(word) >= (5 if rules == "print" else 4)]
    found = {}
    for hive in {frozenset(letters) for _, letters in words if len(letters) == size}:
        if rules == "riddler" and "s" in hive:
            continue
        inside = [word for word, letters in words if letters <= hive]
        letters = "".join(sorted(hive))
        for place, centre in enumerate(letters):
            answers = {word: points(word, size, rules) for word in inside if centre in word}
            if rules != "print" or len(answers) >= 10:
                found[letters[place:] + letters[:place]] = answers
    return found
