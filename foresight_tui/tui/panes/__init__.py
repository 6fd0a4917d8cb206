"""What several screens show, as panes. They hold no state and know no widget."""
