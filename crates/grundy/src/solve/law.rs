//! Finding the law of a game.
