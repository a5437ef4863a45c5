# Adds the folder of handoff-desk.cmd to the machine's PATH, or takes it off. The installer's own strings are too
# short for a long PATH, and .NET's SetEnvironmentVariable would expand each %NAME% in it for good.
param([string]$Action)

function Edit-PathList([string]$List, [string]$Folder, [string]$Action) {
  $others = @($List.Split(';') | Where-Object { $_.TrimEnd('\') -ne $Folder }) -join ';'
  if ($Action -eq 'remove') { return $others }
  if ($others -ne $List) { return $List }
  if ($List) { "$List;$Folder" } else { $Folder }
}

if ($Action) {
  $ErrorActionPreference = 'Stop'
  $key = [Microsoft.Win32.Registry]::LocalMachine.OpenSubKey(
    'SYSTEM\CurrentControlSet\Control\Session Manager\Environment', $true)
  $old = $key.GetValue('Path', '', 'DoNotExpandEnvironmentNames')
  $new = Edit-PathList $old (Join-Path $PSScriptRoot 'bin') $Action
  if ($new -ne $old) { $key.SetValue('Path', $new, 'ExpandString') }
}
