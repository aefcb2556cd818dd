package cli

import (
	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/report"
)

func monitorTables(found *v1alpha1.Monitoring) (tables []table) {
	if found == nil {
		return nil
	}
	if found.NewClassCount > 0 {
		rows := violationTable(&v1alpha1.Violations{Classes: found.NewClasses, ClassCount: found.NewClassCount})
		rows[0][0] = "NEW CLASS"
		tables = append(tables, rows)
	}
	if len(found.RisenClasses) > 0 {
		rows := table{{"RISEN CLASS", "SHARE", "MINED SHARE"}}
		for _, class := range found.RisenClasses {
			rows = append(rows, []string{report.ClassText(class.ViolationClass), optionalCell(&class.Share), optionalCell(&class.MinedShare)})
		}
		tables = append(tables, rows)
	}
	return tables
}
