"""What the tables know, put for a reader: `tomind explain`, and the generated pages."""
