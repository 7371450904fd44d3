"""What can go wrong with a table's hardware, each as a `Fault` with a code, a cause and a cure."""
