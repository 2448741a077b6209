from trk.cli.main import main

main()
