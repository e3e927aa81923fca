"""Claims from any model that litellm can reach."""
