"""The application: the jobs that fill the archive, their schedule, and the command line."""
