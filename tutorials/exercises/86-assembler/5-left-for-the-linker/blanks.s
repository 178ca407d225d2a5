        .section .rodata
text:   .string "tea"
end:
        .text
        .globl  offer
offer:  cmpl    $end - text, %edi
        jl      .Lno
        leaq    text(%rip), %rdi
        jmp     puts@PLT
.Lno:   ret
