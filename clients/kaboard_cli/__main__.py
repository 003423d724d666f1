import sys

from kaboard_cli.main import main

sys.exit(main())
