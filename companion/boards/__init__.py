"""Boards: their holes, where each lies, and how they are wired. Pure."""
