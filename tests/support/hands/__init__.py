"""Clumsy hands. They know the real marbles' colours, and learn what the table thinks from its lights and sounds."""
