"""The text models and the optional LLM; and sentences, dates and names, found without them."""
