package ipc

import (
	"bytes"

	"github.com/btrank/btrank/internal/format/nested"
)

// The keys under which a field's metadata gives an extension type.
const (
	extensionKey         = "ARROW:extension:name"
	extensionMetadataKey = "ARROW:extension:metadata"
)

// CopyExtensions gives the fields of root the extension types that they have in a schema message, as a Parquet
// file keeps one. It does not ask Arrow's library, which refuses a whole schema for one type that is new to it.
// It panics if the message is damaged.
func CopyExtensions(root *nested.Field, message []byte) {
	if bytes.Contains(message, []byte(extensionKey)) {
		schema := rootTable(bytes.TrimPrefix(message, []byte(continuation))[4:]).table(messageHeader)
		copyChildExtensions(root, schema, schemaFields)
	}
}

// copyChildExtensions pairs the children of field with the vector of fields in parent.
func copyChildExtensions(field *nested.Field, parent table, vector int) {
	_, length := parent.vector(vector)
	for i, child := range field.Children[:min(length, len(field.Children))] {
		described := parent.element(vector, i)
		if field.Kind == nested.Struct && described.text(fieldName) != child.Name {
			continue // the schema was carried over from another file
		}
		_, pairs := described.vector(fieldMetadata)
		for j := range pairs {
			switch pair := described.element(fieldMetadata, j); pair.text(pairKey) {
			case extensionKey:
				child.Extension.Name = pair.text(pairValue)
			case extensionMetadataKey:
				child.Extension.Metadata = pair.text(pairValue)
			}
		}
		if _, inner := described.vector(fieldChildren); child.Kind == nested.Map && inner == 1 {
			described = described.element(fieldChildren, 0) // the struct of key and value
		}
		copyChildExtensions(child, described, fieldChildren)
	}
}
