"""The Sanalouhos jobs: get boards, commit them, and then solve what is unsolved."""
