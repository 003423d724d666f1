"""From a command's words to the bots that they name.

`sources` reads the words. It asks `submissions` who handed in what in a class's folder or zip,
`folders` which file runs a bot, and `files` what else goes into the bot's private copy.
"""
