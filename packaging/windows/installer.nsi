; The installer for one user. packaging/windows/package defines VERSION, FILES, REMOVALS, ICON and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include user_path.nsh

!define WINDOWS_KEY "Software\Microsoft\Windows\CurrentVersion"
!define UNINSTALL_KEY "${WINDOWS_KEY}\Uninstall\FusionGateway"
!define SHORTCUT "$SMPROGRAMS\Fusion Gateway.lnk"

Name "Fusion Gateway"
BrandingText "Fusion Gateway ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\fusion-gateway"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\fusion-gateway-desktop.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString StillRunning ${LANG_ENGLISH} "Fusion Gateway is running. Quit it from its tray icon, and close the coding clients that use it as a tool."
LangString StillRunning ${LANG_SIMPCHINESE} "Fusion Gateway 正在运行。请从托盘图标退出，并关闭把它用作工具的编程客户端。"

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

Section
    !insertmacro WaitUntilClosed fusion-gateway.exe
    !insertmacro WaitUntilClosed fusion-gateway-desktop.exe
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "${SHORTCUT}" "$INSTDIR\fusion-gateway-desktop.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Fusion Gateway"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\fusion-gateway-desktop.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    !insertmacro AddToPath
SectionEnd

; The configuration, the records and the saved keys stay.
Section Uninstall
    !insertmacro WaitUntilClosed fusion-gateway.exe
    !insertmacro WaitUntilClosed fusion-gateway-desktop.exe
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "${SHORTCUT}"
    DeleteRegValue HKCU "${WINDOWS_KEY}\Run" "Fusion Gateway"
    DeleteRegValue HKCU "${WINDOWS_KEY}\Explorer\StartupApproved\Run" "Fusion Gateway"
    !insertmacro RemoveFromPath
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
