; electron-builder runs customInstall once the files are in place, and customUnInstall while they still are.
!include LogicLib.nsh
!include WinMessages.nsh

!macro editPath action
  Push $0
  nsExec::ExecToLog '"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -NonInteractive -ExecutionPolicy Bypass -File "$INSTDIR\resources\path.ps1" ${action}'
  Pop $0
  ${If} $0 != 0
    MessageBox MB_OK|MB_ICONEXCLAMATION "The PATH could not be changed. To ${action} the handoff-desk command, ${action} this folder yourself: $INSTDIR\resources\bin" /SD IDOK
  ${EndIf}
  Pop $0
  ; So that a new terminal has it.
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro customInstall
  !insertmacro editPath add
!macroend

!macro customUnInstall
  !insertmacro editPath remove
  ; Start at login, which an upgrade keeps.
  ${IfNot} ${isUpdated}
    DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" "${APP_ID}"
  ${EndIf}
!macroend
