"""The tools around the language: judging, tracing, pictures, and help with writing programs."""
