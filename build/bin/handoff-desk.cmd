@rem The command line of a packaged Handoff Desk. Add this folder to your PATH.
@"%~dp0..\..\Handoff Desk.exe" --disable-gpu --log-level=3 --cli -- %*
