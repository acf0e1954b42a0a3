"""What is known of a list and of each word."""

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    pass
