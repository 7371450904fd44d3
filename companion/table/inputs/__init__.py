"""What changes the table: buttons, sensors, phones and computer players."""
