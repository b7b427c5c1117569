"""Tables as files, as terminal text and as an HTML report."""
