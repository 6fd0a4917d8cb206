from foresight_tui.cli.main import main

main()
