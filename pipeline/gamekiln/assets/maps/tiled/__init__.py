"""Maps from Tiled. XML is first put into the shape of the JSON format, so one reader serves both."""
