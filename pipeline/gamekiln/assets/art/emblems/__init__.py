"""Pictures that are described as shapes, so that one drawing serves as an icon, a card's picture or a large figure."""
