from gridlang.cli import main

raise SystemExit(main())
