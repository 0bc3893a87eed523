"""Controls that know nothing of campaigns."""
