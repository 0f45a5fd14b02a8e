package main

import "fmt"

func main() {
	low, high, reply := 1, 0, ""
	fmt.Scan(&high)
	for low < high {
		middle := (low + high) / 2
		fmt.Println("?", middle)
		fmt.Scan(&reply)
		if reply == "heavier" {
			low = middle + 1
		} else {
			high = middle
		}
	}
	fmt.Println("!", low)
}
