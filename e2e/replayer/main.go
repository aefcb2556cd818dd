// Command replayer is the HTTP server of the chaos run. It answers /NAME with the bytes of the file
// /data/NAME, status line and headers included, and hangs up. So a test can break an answer off anywhere.
package main

import (
	"log"
	"net/http"
	"os"
	"path"
	"time"
)

func main() {
	server := http.Server{Addr: ":8080", Handler: http.HandlerFunc(replay), ReadHeaderTimeout: time.Minute}
	log.Fatal(server.ListenAndServe())
}

// replay keeps the second half back for as long as there is a file NAME.hold.
func replay(writer http.ResponseWriter, request *http.Request) {
	file := path.Join("/data", path.Base(request.URL.Path))
	answer, err := os.ReadFile(file)
	if err != nil {
		http.NotFound(writer, request)
		return
	}
	connection, _, err := http.NewResponseController(writer).Hijack()
	if err != nil {
		log.Print(err)
		return
	}
	defer connection.Close()
	_, _ = connection.Write(answer[:len(answer)/2]) // the reader may have been killed
	for exists(file + ".hold") {
		time.Sleep(250 * time.Millisecond)
	}
	_, _ = connection.Write(answer[len(answer)/2:])
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}
