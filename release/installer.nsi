; Installs for one user, so that it needs no administrator. `release/build windows` runs this.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 64 ; which lets the three programs share what they have in common

!include MUI2.nsh
!include LogicLib.nsh
!include FileFunc.nsh
!include WordFunc.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\eightoff"
!define CLASSES "Software\Classes"
!define WINDOW "$INSTDIR\eightoffw.exe"

Name "$(Game)"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Eight Off"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "eightoff ${VERSION}"

!define MUI_ICON "${STAGE}/eightoff.ico"
!define MUI_UNICON "${STAGE}/eightoff.ico"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Kept)"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; Windows's own language chooses between these.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Danish

LangString Game ${LANG_ENGLISH} "Eight Off"
LangString Game ${LANG_DANISH} "Otte kabale"
LangString Race ${LANG_ENGLISH} "Eight Off race"
LangString Race ${LANG_DANISH} "Løb i otte kabale"
LangString Welcome ${LANG_ENGLISH} "This installs Eight Off ${VERSION} for you, and puts it in the Start menu.$\r$\n$\r$\nAny games, statistics and tournaments that you have are kept."
LangString Welcome ${LANG_DANISH} "Her installeres Otte kabale ${VERSION} til dig, og spillet kommer i startmenuen.$\r$\n$\r$\nHar du spil, statistik og turneringer i forvejen, bliver de bevaret."
LangString Kept ${LANG_ENGLISH} "This removes Eight Off. Your games, statistics and tournaments are kept."
LangString Kept ${LANG_DANISH} "Her fjernes Otte kabale. Dine spil, din statistik og dine turneringer bliver bevaret."
LangString Running ${LANG_ENGLISH} "Eight Off is running, or is still hosting a room. Close it now? Games and races are saved, and can be carried on."
LangString Running ${LANG_DANISH} "Otte kabale kører eller er stadig vært for et rum. Skal det lukkes nu? Spil og løb er gemt og kan fortsættes."

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Eight Off"
VIAddVersionKey /LANG=0 FileDescription "Eight Off setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT licence"

; A program that is running cannot be deleted, and the server has no window to be closed by.
!macro RemoveProgram NAME
  ${ForEach} $1 1 20 + 1
    Delete "$INSTDIR\${NAME}"
    ${IfNot} ${FileExists} "$INSTDIR\${NAME}"
      ${ExitFor}
    ${EndIf}
    ${If} $2 != "agreed"
      MessageBox MB_OKCANCEL|MB_ICONQUESTION "$(Running)" /SD IDOK IDOK +2
      Abort
      StrCpy $2 "agreed"
    ${EndIf}
    ; Without a console, which this would otherwise open.
    ExecShellWait "" "$SYSDIR\taskkill.exe" "/f /im ${NAME}" SW_HIDE
    Sleep 250
  ${Next}
!macroend

; Only what was put there, and never the player's data, which is in another folder.
!macro RemoveFiles
  StrCpy $2 ""
  !insertmacro RemoveProgram eightoffw.exe
  !insertmacro RemoveProgram eightoff.exe
  !insertmacro RemoveProgram eightoff-server.exe
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  ReadRegStr $0 HKCU "${ENTRY}" Shortcut
  ${If} $0 != ""
    Delete "$0"
  ${EndIf}
!macroend

; So that the commands work in any terminal. A path too long to be read whole is left alone.
!macro SetPath ENDING
  ReadRegStr $0 HKCU Environment Path
  StrLen $1 "$0;$INSTDIR;;"
  StrCpy $3 0
  ${DoWhile} $0 == ""
    EnumRegValue $4 HKCU Environment $3
    ${If} $4 == ""
      ${ExitDo}
    ${ElseIf} $4 == "Path"
      StrCpy $1 ${NSIS_MAX_STRLEN}
    ${EndIf}
    IntOp $3 $3 + 1
  ${Loop}
  ${If} $1 < ${NSIS_MAX_STRLEN}
    ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
    ${WordReplace} "$0${ENDING}" ";" "" "{}*" $0
    ${If} $0 == ""
      DeleteRegValue HKCU Environment Path
    ${Else}
      WriteRegExpandStr HKCU Environment Path "$0"
    ${EndIf}
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
  ${EndIf}
!macroend

!macro Associate ROOT UNDER
  WriteRegStr ${ROOT} "${UNDER}.eightoff" "" eightoff.race
  WriteRegStr ${ROOT} "${UNDER}eightoff.race" "" "$(Race)"
  WriteRegStr ${ROOT} "${UNDER}eightoff.race\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr ${ROOT} "${UNDER}eightoff.race\shell\open\command" "" '"${WINDOW}" open "%1"'
!macroend

Section
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    !insertmacro RemoveFiles
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${STAGE}/eightoff/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\$(Game).lnk" "${WINDOW}"

  !insertmacro Associate HKCU "${CLASSES}\"
  ; To Windows these are the same keys, now that they exist. Wine looks only here.
  !insertmacro Associate HKCR ""
  ${RefreshShellIcons}
  !insertmacro SetPath "$INSTDIR"

  WriteRegStr HKCU "${ENTRY}" DisplayName "$(Game)"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" Shortcut "$SMPROGRAMS\$(Game).lnk"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveFiles
  !insertmacro SetPath ""
  DeleteRegKey HKCU "${CLASSES}\.eightoff"
  DeleteRegKey HKCU "${CLASSES}\eightoff.race"
  DeleteRegKey HKCR .eightoff
  DeleteRegKey HKCR eightoff.race
  DeleteRegKey HKCU "${ENTRY}"
  ${RefreshShellIcons}
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
