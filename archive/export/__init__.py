"""Files made from the archive: answers, pictures and the static site."""
