"""Recording the microphone and the system's sound as two tracks."""
