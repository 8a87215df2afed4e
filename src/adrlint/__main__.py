import sys

from adrlint.cli.main import main

sys.exit(main())
