from yueni_cli.main import main

main()
