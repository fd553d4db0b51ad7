# deploy.sh, for PowerShell. It refuses a parameter that it does not know.
[CmdletBinding()]
param([string]$ConfigPath, [string]$Action = 'main-flow', [string]$Ip, [string]$HashCode, [switch]$RollbackStopFirst)

$call = if ($Ip) { "$Action@$Ip" } else { $Action }
$secret = (Get-Content $ConfigPath | Where-Object { $_ -like 'CLIENT_SECRET=*' }) -replace '^CLIENT_SECRET='
$arguments = ($PSBoundParameters.GetEnumerator() | ForEach-Object { "-$($_.Key) $($_.Value)" }) -join ' '
function Listed($file) { (Test-Path $file) -and (Get-Content $file | Where-Object { $_ -in $Action, $call }) }
Add-Content calls.log "script`t$call`t$arguments"
while (Listed hold) { Start-Sleep -Milliseconds 50 }

Write-Host "[INFO] signing in with $secret"
"ACTION=$Action"
if (Listed fail) { throw "$call was turned down for $secret" }
switch ($Action) {
  'get-token' { 'TOKEN=issued-{0}' -f 'token-4f9a' }
  'upload-package' { 'HASH_CODE=43858bcf' }
  'get-node-url' { 'NODE_URL=https://pam-node.example.com' }
  'get-online-ips' { Get-Content online | ForEach-Object { "IP=$_" } }
  'download-log' { "LOG_FILE=./logs/deploy_$Ip.zip" }
}
