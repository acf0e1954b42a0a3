"""The editor's desk is a second face on `Editor`, in the browser. It holds no rule, and names no game."""
