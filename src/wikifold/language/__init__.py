"""Words, stems and sentences, with one data file for each language."""
