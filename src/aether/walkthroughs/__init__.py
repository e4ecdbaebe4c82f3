"""Playing the walkthroughs that a scenario keeps, and finding what none of them reached."""
