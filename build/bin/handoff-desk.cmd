@echo off
rem The command line of a packaged Handoff Desk: the app's own program, run as plain Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Handoff Desk.exe" "%~dp0..\app.asar\dist\cli.cjs" %*
exit /b %errorlevel%
