"""The statistics from which terms are found."""
