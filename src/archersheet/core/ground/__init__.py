"""What a fight is fought on: its pieces, and sight, shelter and ways among them."""
