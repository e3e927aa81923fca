from wikifold.cli.main import main

main()
