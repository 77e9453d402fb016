package template

import (
	"corpusscan/internal/lazy"
	"corpusscan/scan/internal/template/syntax"
)

// editorFunctions act on the editor's windows, or ask about them. Here they do nothing, and answer as for a file that was just opened.
var editorFunctions = map[string]builtIn{
	`SetBackColor SetForeColor SetColor SetStyle DisplayFormatHex DisplayFormatDecimal DisplayFormatDecimalHex
	DisplayFormatBinary DisplayFormatOctal GetDisplayFormat SetDisplayFormat BitfieldSetAutoCheckBox SetUnoptimizedArraysCollapsible
	RequiresVersion RequiresFile OutputPaneClear OutputPaneCopy StatusMessage ExpandAll CollapseAll Sleep
	ThemeAutoScaleColors ThemeIsDark SetCursorPos GetCursorPos SetSelection GetSelStart GetSelSize SetBytesPerLine SetMouseWheelScrollSpeed
	AddBookmark RemoveBookmark GetNumBookmarks SetFileInterface SetReadOnly DisableUndo EnableUndo GetKeepFileTime SetKeepFileTime
	OffsetClear OffsetGetStart OffsetGetLimitSize GetFileNum GetNumArgs IsModified IsEditorFocused
	IsDrive IsLogicalDrive IsPhysicalDrive IsProcess ProcessGetNumHeaps`: always(intValue(0)),

	`FileCount GetReadOnly IsNoUIMode IsUndoEnabled BitfieldGetAutoCheckBox GetUnoptimizedArraysCollapsible
	GetMouseWheelScrollSpeed`: always(intValue(1)),

	// There are no colours, and a record is no text file.
	`GetBackColor GetForeColor GetStyle GetStyleBackColor GetStyleForeColor
	TextAddressToLine TextAddressToColumn TextColumnToAddress TextGetNumLines TextGetLineSize`: always(intValue(-1)),

	"GetBytesPerLine":  always(intValue(16)),
	"GetSectorSize":    always(intValue(512)),
	"GetFileInterface": always(textValue([]byte("Hex"))),

	"SetStartingAddress": {1, 1, func(m *machine, args []value) value { m.startingAddress = m.integer(args[0]); return nothing }},
	"GetStartingAddress": {0, 0, func(m *machine, _ []value) value { return whole(m.startingAddress) }},
	"AddressFileToLocal": {1, 1, func(m *machine, args []value) value { return whole(m.integer(args[0]) - m.startingAddress) }},
	"AddressLocalToFile": {1, 1, func(m *machine, args []value) value { return whole(m.integer(args[0]) + m.startingAddress) }},
}

func always(v value) builtIn {
	return builtIn{0, anyNumber, func(*machine, []value) value { return v }}
}

// refused names the editor's functions that write, run programs, ask the user or reach other files.
var refused = byEachName(map[string]bool{
	`FileOpen FileNew FileSave FileSaveRange FileClose FileSelect FileExists FindFiles FindInFiles FindOpenFile FindOpenFileW DeleteFile
	RenameFile MakeDir DirectoryExists Exec RunTemplate GetEnv SetEnv GetArg GetArgW GetTempDirectory GetTempFileName GetWorkingDirectory
	GetWorkingDirectoryW SetWorkingDirectory SetWorkingDirectoryW GetFileAttributesUnix GetFileAttributesWin SetFileAttributesUnix
	SetFileAttributesWin FPrintf InsertBytes InsertFile DeleteBytes OverwriteBytes ExportFile ExportCSV ExportXML ImportFile OutputPaneSave
	WriteByte WriteUByte WriteBytes WriteShort WriteUShort WriteInt WriteUInt WriteInt64 WriteUInt64 WriteQuad WriteUQuad
	WriteFloat WriteDouble WriteHFloat WriteString WriteWString TextWriteLine TextWriteLineW ReplaceAll HexOperation
	CopyToClipboard CopyStringToClipboard CopyBytesToClipboard CutToClipboard PasteFromClipboard ClearClipboard GetClipboardBytes
	GetClipboardString GetClipboardIndex SetClipboardIndex InputString InputWString InputNumber InputFloat InputRadioButtonBox
	InputOpenFileName InputOpenFileNames InputSaveFileName InputDirectory ProjectOpen ProjectClose
	OpenLogicalDrive OpenPhysicalDrive OpenProcessById OpenProcessByName`: true,
})

// unsupported matches those for its comparisons, disassembler, highlighting, processes, text files, bookmarks, scripts and offsets.
var unsupported = lazy.Regexp(`^(?:Compare$|Disasm|Highlight|Process(?:GetHeap|HeapTo|LocalTo)|Text(?:LineToAddress|ReadLine)` +
	`|GetBookmark|GetScript|OffsetSet)`)

func missingFunction(x *syntax.Call) *syntax.Error {
	switch {
	case x.Name == "MessageBox":
		return x.Errorf("MessageBox has no answer, since a scan asks nobody")
	case refused[x.Name]:
		return x.Errorf("%s is refused: a template can read its record and nothing else", x.Name)
	case unsupported().MatchString(x.Name):
		return x.Errorf("the editor's function %s is not supported", x.Name)
	}
	return x.Errorf("unknown function %s", x.Name)
}
