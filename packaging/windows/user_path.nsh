; The installation's folder in the user's PATH. NSIS's own strings hold 1,023 characters, which would cut a long PATH,
; so the value stays in a buffer.
!define PATH_BYTES 196608

; Leaves ";PATH;" without the folder in the buffer $1, and the open key in $0. Sets $2 to 0 unless the PATH is unreadable.
!macro ReadPathWithoutFolder
    System::Call 'advapi32::RegCreateKeyW(p 0x80000001, w "Environment", *p .r0)'
    System::Alloc ${PATH_BYTES}
    Pop $1
    System::Call 'kernel32::lstrcpyW(p r1, w ";")'
    IntPtrOp $3 $1 + 2
    System::Call 'advapi32::RegQueryValueExW(p r0, w "Path", p 0, p 0, p r3, *i 65536) i .r2'
    ${If} $2 = 2 ; The user has no PATH yet.
        StrCpy $2 0
    ${Else}
        System::Call 'kernel32::lstrcatW(p r1, w ";")'
    ${EndIf}
    StrCpy $6 ";$INSTDIR;"
    System::Call 'shlwapi::StrStrIW(p r1, w r6) p .r4'
    ${If} $4 P<> 0
        StrLen $5 ";$INSTDIR"
        IntOp $5 $5 * 2
        IntPtrOp $5 $4 + $5
        System::Call 'kernel32::RtlMoveMemory(p r4, p r5, p 65536)'
    ${EndIf}
!macroend

; Stores the buffer without its first and last semicolon.
!macro WritePath
    System::Call 'kernel32::lstrlenW(p r3) i .r5'
    ${If} $2 <> 0
    ${ElseIf} $5 = 0
        DeleteRegValue HKCU Environment Path
    ${Else}
        IntOp $5 $5 * 2
        IntPtrOp $4 $3 + $5
        IntPtrOp $4 $4 - 2
        System::Call '*$4(&i2 0)'
        System::Call 'advapi32::RegSetValueExW(p r0, w "Path", i 0, i 2, p r3, i r5)'
    ${EndIf}
    System::Free $1
    System::Call 'advapi32::RegCloseKey(p r0)'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro AddToPath
    !insertmacro ReadPathWithoutFolder
    StrCpy $6 "$INSTDIR;"
    System::Call 'kernel32::lstrcatW(p r1, w r6)'
    !insertmacro WritePath
!macroend

!macro RemoveFromPath
    !insertmacro ReadPathWithoutFolder
    !insertmacro WritePath
!macroend
