"""What every stage shares: documents as column arrays, views on them, and errors."""
