"""What a terminal sends, turned into keys, clicks and pastes."""
