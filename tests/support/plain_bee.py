"""The plain twin of the Bee: try every word on every puzzle."""


def points(word, size, rules):
    is_pangram = len(set(word)) == size
    if rules == "print":
        return 3 if is_pangram else 1
    return (1 if len(word) == 4 else len(word)) + 7 * is_pangram


def puzzles(words, size, rules, sample=None):
    """Each valid puzzle's name, with its answers' points. `sample` may pick among the sorted hives."""
    words = [(word, set(word)) for word in words if len(word) >= (5 if rules == "print" else 4)]
    found = {}
    hives = sorted({frozenset(letters) for _, letters in words if len(letters) == size}, key=sorted)
    for hive in hives[sample or slice(None)]:
        if rules == "riddler" and "s" in hive:
            continue
        inside = [word for word, letters in words if letters <= hive]
        letters = "".join(sorted(hive))
        for place, centre in enumerate(letters):
            answers = {word: points(word, size, rules) for word in inside if centre in word}
            if rules != "print" or len(answers) >= 10:
                found[letters[place:] + letters[:place]] = answers
    return found
