from pbem.cli.app import main

main()
