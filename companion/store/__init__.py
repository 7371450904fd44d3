"""What the table keeps on the card: the journal and the small files, and their rescue. Internal."""
