// Times key exchange: `time PARAMS COUNT` prints the seconds for one peer, alone and in a batch.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strconv"
	"time"

	"isoscope"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("give a parameter set and a number of peers")
	}
	exchange, count := must(isoscope.NewExchange(os.Args[1])), must(strconv.Atoi(os.Args[2]))
	own, peers := must(exchange.GenerateKey()), make([][]byte, count)
	for index := range peers {
		peers[index] = must(exchange.PublicKey(must(exchange.GenerateKey())))
	}
	started := time.Now()
	for _, peer := range peers {
		must(exchange.Derive(own, peer))
	}
	alone := time.Since(started)
	for _, result := range must(exchange.DeriveAll(context.Background(), own, peers)) {
		must(result.Key, result.Err)
	}
	fmt.Println(alone.Seconds()/float64(count), (time.Since(started)-alone).Seconds()/float64(count))
}
