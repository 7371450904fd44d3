"""What people see: one prompt, and from it the lights, the words and the phones' snapshot."""
