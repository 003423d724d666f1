-- JSON: the terms besides the game, its options and the clock, where they aren't the defaults.
ALTER TABLE tables ADD COLUMN other_terms TEXT NOT NULL DEFAULT '{}';
