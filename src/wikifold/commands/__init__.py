"""The use cases. Each wires the layers below it together and prints nothing."""
