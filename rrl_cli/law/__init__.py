"""What is particular to judgments: who speaks, who won, which case it is and what it cites."""
