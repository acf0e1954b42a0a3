"""What tests share: the plain twins of the solvers, real servers, and ways to run the program."""
