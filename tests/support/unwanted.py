"""Give the unwanted words of all three kinds together."""

from archive.words.blocklist import blocked_words, quiet_words, unfit_words


def unlaid_words(language):
    return blocked_words(language) | quiet_words(language) | unfit_words(language)
