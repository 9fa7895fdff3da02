from gridlang.cli.script import main

raise SystemExit(main())
